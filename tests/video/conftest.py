import pytest
import typer

from psg.cli import video


@pytest.fixture
def psg_video(capsys):
    """Run a video command as the command line does, and give what it printed. A PsgError passes through."""
    app = typer.Typer()
    for command in (video.skim, video.skim_train, video.skim_evaluate):
        app.command()(command)

    def run(*arguments):
        typer.main.get_command(app).main([str(argument) for argument in arguments], standalone_mode=False)
        return capsys.readouterr()

    return run

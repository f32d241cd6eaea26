"""Video skims by the Reconstructive Sequence-Graph Network. Needs the [video] extra."""

"""One page that tells you in a minute whether to read a paper."""

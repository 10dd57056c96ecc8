"""What the marker's reader makes of an answer when it is given no key. Nothing here is told a problem or a variant."""

"""The ways to rule on an output. Each has a file here, and `choice.py` names them."""

"""An outcome as text, as JSON, in one line and on a page, each made from its values."""

"""This package explains a problem's steps as text, or as one page for the browser."""

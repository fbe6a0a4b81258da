"""What runs in the student's own process. It keeps to the standard library of Python 3.9, which --python may name."""

"""./lab check: holds students' Python programs to the crate's exact odds."""

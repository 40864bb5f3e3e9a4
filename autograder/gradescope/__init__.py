"""What runs on Gradescope: setup.sh once, and run_autograder for each upload."""

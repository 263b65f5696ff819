"""What a Python programmer would write instead of using Tiltyard. None of it calls Tiltyard."""

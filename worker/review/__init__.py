"""What the teacher's pages show and do, apart from HTTP."""

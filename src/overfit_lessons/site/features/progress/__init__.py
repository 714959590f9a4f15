"""What a reader has done, and the file that carries it to another browser."""

"""What the two lowerings to vectors share: the recording of procedures on values of their own."""

"""One module for each kind of control or action. Each plans against a snapshot, acts, and reads the effect back."""

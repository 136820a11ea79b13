"""The loop that every front end drives: steps, replay, recording and correction."""

"""A check as data, and the one evaluator that decides it: live, in a replay and in both exports."""

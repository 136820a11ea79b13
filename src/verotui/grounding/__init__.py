"""Which element a clause means, by a fitted scorer under vetoes. Pure: it never touches the browser."""

const TITLE = `round ${1}; // refused

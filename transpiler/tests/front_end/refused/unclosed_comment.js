const SIZE = 3; /* the side // refused

const meta = []; // refused

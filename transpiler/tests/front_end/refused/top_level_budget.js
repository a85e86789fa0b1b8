function forever() {
  while (true) { } // refused
}
const NEVER = forever();
const AFTER = 1;

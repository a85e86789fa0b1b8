const SPEEDS = { walk: 100 };
const RUN = SPEEDS.run * 600; // refused
const HALF = div(RUN, 2);
const THIRD = div(1, 0); // refused
function area() {
  return WIDTH * WIDTH; // refused
}
const AREA = area();
const WIDTH = 3;

export function create(scene) { // refused
  scene.background = new THREE.Color(0.5, 0.5, 0.5);
}
// Whole: nothing is added to this file.

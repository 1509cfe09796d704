// A range input jumps to a finger at once. This one waits until the finger is sliding or tapping, and not scrolling.

function watchSlider(slider, { slide, hold, redraw }) {
  const SLOP = 6;
  let finger = null;

  function release() {
    if (finger.value !== null) slide(finger.value);
    finger = null;
  }

  slider.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") hold();
    else finger = { x: event.clientX, y: event.clientY, value: null };
  });
  slider.addEventListener("input", () => {
    if (!finger) return slide(Number(slider.value));
    finger.value = Number(slider.value);
    redraw();
  });
  slider.addEventListener("pointermove", (event) => {
    if (!finger) return;
    const [across, down] = [Math.abs(event.clientX - finger.x), Math.abs(event.clientY - finger.y)];
    if (across > Math.max(SLOP, down)) release();
  });
  slider.addEventListener("pointerup", (event) => {
    if (finger && Math.abs(event.clientY - finger.y) <= SLOP) release();
  });
  // A finger that scrolls has its pointer cancelled, but may go on changing the input until it lifts.
  for (const type of ["touchend", "touchcancel"]) slider.addEventListener(type, () => (finger = null));
}

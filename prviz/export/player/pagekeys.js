// In a page, the keys that scroll stay the page's. Only a control that was reached by the keyboard keeps its own.

// Returns a function that leaves a key to the page if it is the page's, and says whether it was.
function watchPageKeys() {
  const isInAPage = () => parent !== window && window.name !== "slide" && !document.fullscreenElement;
  let wasClicked = false;

  addEventListener("pointerdown", () => (wasClicked = true), { capture: true });
  addEventListener("keyup", ({ key }) => (wasClicked &&= key !== "Tab"));
  // A range input answers those keys by itself, so its row holds the focus for it.
  for (const type of ["pointerup", "click"]) {
    byId("slider").addEventListener(type, () => isInAPage() && byId("transport").focus({ preventScroll: true }));
  }

  return (event) => {
    const { key, target } = event;
    if (!isInAPage() || ![" ", "PageUp", "PageDown", "Home", "End"].includes(key)) return false;
    const controls = key === " " ? "button" : "#slider, .grip";
    if (!wasClicked && target.matches(controls)) return false;
    // Space, unlike the others, does not pass from a frame to its page. So the page is asked, and gets the next itself.
    if (key === " ") {
      event.preventDefault();
      parent.postMessage({ prvizScroll: event.shiftKey ? -1 : 1 }, "*");
      target.blur();
      parent.focus();
    }
    return true;
  };
}

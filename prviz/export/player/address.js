// The page's address holds where the reader is, so that a link reopens it: #step=12&at=0.35.

function readAddress() {
  const found = new URLSearchParams(location.hash.slice(1));
  const step = Number.parseInt(found.get("step"), 10);
  return Number.isNaN(step) ? null : { step, at: found.get("at") };
}

let addressTimer = null;

// Browsers limit how often it may change, and some frames may not change it at all.
function writeAddress(place) {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    const hash = place ? `#${new URLSearchParams(place)}` : "";
    try {
      if (hash !== location.hash) history.replaceState(null, "", location.href.split("#")[0] + hash);
    } catch (error) {
      if (error.name !== "SecurityError") throw error;
    }
  }, 150);
}

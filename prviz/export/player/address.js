// The page's address holds where the reader is, so that a link reopens it: #step=12&at=0.35.

function readAddress() {
  const found = new URLSearchParams(location.hash.slice(1));
  const step = Number.parseInt(found.get("step"), 10);
  const at = thresholdIn(found.get("at") ?? "");
  return Number.isNaN(step) && Number.isNaN(at) ? null : { step, at };
}

// As prviz writes it or a person types it: 0.05, 5% or 0,05. Those past every score, such as >1, are infinite.
function thresholdIn(text) {
  if (/^\s*[<>]/.test(text)) return text.includes(">") ? Infinity : -Infinity;
  const number = Number.parseFloat(text.replace(",", ".").replace("−", "-"));
  return text.includes("%") ? number / 100 : number;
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

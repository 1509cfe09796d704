// Shows a layout's frames as SVG. Only the elements that differ from the frame before are touched.

const byId = (id) => document.getElementById(id);

function make(tag, attributes = {}, parent = null) {
  const isHtml = ["div", "span", "button", "style"].includes(tag);
  const node = isHtml ? document.createElement(tag) : document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return parent ? parent.appendChild(node) : node;
}

function pictureOf(layout) {
  // A cloud of dots is cut into strips, so that moving the bar repaints only those that it crosses.
  const STRIP = 64;
  const svg = make("svg", { viewBox: `0 0 ${layout.width} ${layout.height}` });
  let shown = new Map();

  function element([style, ...values]) {
    const [tag, attributes, keys] = layout.styles[style];
    const node = make(tag, attributes);
    keys.forEach((key, at) => (key === "text" ? (node.textContent = values[at]) : node.setAttribute(key, values[at])));
    return node;
  }

  function* strips([style, xs, ys, start, stop]) {
    for (let from = start, to; from < stop; from = to) {
      to = Math.min(stop, from - (from % STRIP) + STRIP);
      const [first, last] = [from, to];
      yield [`${style} ${xs} ${ys} ${first} ${last}`, () => dots(style, layout.series[xs], layout.series[ys], first, last)];
    }
  }

  function dots(style, steps, ys, from, to) {
    let d = "";
    for (let at = 0, x = 0; at < to; at++) {
      x += steps[at];
      if (at >= from) d += `M${x} ${ys[at]}h0`;
    }
    return make("path", { ...layout.styles[style][1], d });
  }

  function show(frame) {
    const runs = layout.frames[frame];
    const wanted = new Map();
    const want = (key, create) => {
      while (wanted.has(key)) key += "+"; // a frame may show the same mark twice
      wanted.set(key, shown.get(key) ?? create());
    };
    for (let run = 0; run < runs.length; run += 2) {
      for (let index = runs[run]; index < runs[run] + runs[run + 1]; index++) {
        const entry = layout.elements[index];
        if (layout.styles[entry[0]][2][0] === "xs") for (const strip of strips(entry)) want(...strip);
        else want(index, () => element(entry));
      }
    }
    for (const [key, node] of shown) if (!wanted.has(key)) node.remove();
    let next = svg.firstChild;
    for (const node of wanted.values()) {
      if (node === next) next = node.nextSibling;
      else svg.insertBefore(node, next);
    }
    shown = wanted;
  }

  return { svg, show };
}

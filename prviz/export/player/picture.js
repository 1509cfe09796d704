// Shows a layout's frames and moves as SVG. Only the elements that differ from the frame before are touched.

const byId = (id) => document.getElementById(id);

function make(tag, attributes = {}, parent = null) {
  const isHtml = ["div", "span", "button", "style"].includes(tag);
  const node = isHtml ? document.createElement(tag) : document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return parent ? parent.appendChild(node) : node;
}

function pictureOf(layout) {
  // A cloud of dots is cut into strips, so that moving the bar repaints only those that it crosses.
  const STRIP = 32;
  const svg = make("svg", { viewBox: `0 0 ${layout.width} ${layout.height}` });
  const isCloud = (style) => layout.styles[style][2][0] === "xs";
  let shown = new Map();
  let move = null;

  function cloud(xs, ys, from, to) {
    let path = "";
    let x = 0;
    for (let at = 0; at < to; at++) {
      x += layout.series[xs][at];
      if (at >= from) path += `M${x / layout.grid} ${layout.series[ys][at] / layout.grid}h0`;
    }
    return path;
  }

  function elementsOf(frame) {
    const elements = new Map();

    function add(key, element) {
      while (elements.has(key)) key += "+";
      elements.set(key, element);
    }

    for (const index of layout.frames[frame]) {
      const [style, xs, ys, start, stop] = layout.elements[index];
      if (!isCloud(style)) {
        add(index, layout.elements[index]);
        continue;
      }
      for (let from = start, to; from < stop; from = to) {
        to = Math.min(stop, from - (from % STRIP) + STRIP);
        add(`${style} ${xs} ${ys} ${from} ${to}`, [style, xs, ys, from, to]);
      }
    }
    return elements;
  }

  // Changing a node that has the right style costs much less than making one.
  function dress(element, spare) {
    const [style, ...values] = element;
    const [tag, attributes, keys] = layout.styles[style];
    const node = spare?.node ?? make(tag, attributes);
    if (isCloud(style)) {
      node.setAttribute("d", cloud(...values));
      return { node, element };
    }
    keys.forEach((key, at) => {
      if (values[at] === spare?.element[at + 1]) return;
      if (key !== "text") node.setAttribute(key, values[at]);
      else if (node.firstChild) node.firstChild.data = values[at];
      else node.textContent = values[at];
    });
    return { node, element };
  }

  function show(frame) {
    if (move) svg.replaceChildren();
    move = null;
    const wanted = elementsOf(frame);
    const spares = {};
    for (const [key, old] of shown) {
      if (wanted.has(key)) continue;
      const [style] = old.element;
      spares[style] ??= [];
      spares[style].push(old);
    }
    const before = shown;
    shown = new Map();
    for (const [key, element] of wanted) shown.set(key, before.get(key) ?? dress(element, spares[element[0]]?.shift()));
    for (const { node } of Object.values(spares).flat()) node.remove();
    let next = svg.firstChild;
    for (const { node } of shown.values()) {
      if (node === next) next = node.nextSibling;
      else svg.insertBefore(node, next);
    }
  }

  function showMove(index, progress) {
    if (move?.index !== index) {
      const tracks = layout.moves[index].flatMap((track) => travellersOf(track, layout, (at) => dress(layout.elements[at]).node));
      svg.replaceChildren(...tracks.map((track) => track.node));
      shown = new Map();
      move = { index, tracks };
    }
    for (const track of move.tracks) track.show(progress);
  }

  return { svg, show, showMove };
}

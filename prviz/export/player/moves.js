// Works out a move's frames from the two ends of each track, as prviz/marks/moves.py does.

const mixed = (one, other, share) => one + (other - one) * share;

function mixedColour(one, other, share) {
  const channel = (at) => Math.round(mixed(...[one, other].map((hex) => parseInt(hex.substr(at, 2), 16)), share));
  return `#${[1, 3, 5].map((at) => channel(at).toString(16).padStart(2, "0")).join("")}`;
}

function travellersOf([[from, to], opacities, starts, ends, startPlaces, endPlaces], layout, nodeOf) {
  function done(progress) {
    const share = Math.min(Math.max((progress - from) / (to - from), 0), 1);
    return (1 - Math.cos(Math.PI * share)) / 2;
  }

  function attributesOf(index) {
    const [style, ...values] = layout.elements[index];
    const [, attributes, keys] = layout.styles[style];
    return { ...attributes, ...Object.fromEntries(keys.map((key, at) => [key, values[at]])) };
  }

  // A gap in a line is stored as null. Dots are arcs, so that they can have an edge.
  function pathAt(share, radius) {
    const [xs, ys] = [0, 1].map((side) => startPlaces[side].map((at, index) => mixed(at, endPlaces[side][index], share) / layout.grid));
    let pen = "M";
    let path = "";
    startPlaces[0].forEach((start, at) => {
      if (start === null) pen = "M";
      else if (radius) path += `M${xs[at] - radius} ${ys[at]}a${radius} ${radius} 0 1 0 0 -.01z`;
      else {
        path += `${pen}${xs[at]} ${ys[at]}`;
        pen = "L";
      }
    });
    return path;
  }

  return starts.map((start, turn) => {
    const [one, other] = [start, ends[turn]].map(attributesOf);
    const node = nodeOf(ends[turn]);
    const changing = Object.keys({ ...one, ...other }).filter((key) => one[key] !== other[key] && key !== "data-name");
    let shownShare = null;

    function between(key, share) {
      if (typeof one[key] === "number" && typeof other[key] === "number") return mixed(one[key], other[key], share);
      const areColours = node.tagName !== "text" && /^#/.test(one[key]) && /^#/.test(other[key]);
      if (areColours) return mixedColour(one[key], other[key], share);
      return share < 0.5 ? one[key] : other[key];
    }

    function show(progress) {
      const share = done(progress);
      if (share === shownShare) return;
      shownShare = share;
      node.setAttribute("opacity", mixed(...opacities, share));
      for (const key of changing.filter((key) => !["xs", "ys", "start", "stop"].includes(key))) {
        const value = between(key, share);
        if (value === undefined) node.removeAttribute(key);
        else node.setAttribute(key, value);
      }
      if (startPlaces) node.setAttribute("d", pathAt(share, between("data-radius", share)));
    }

    return { node, show };
  });
}

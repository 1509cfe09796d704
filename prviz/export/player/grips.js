// What lies over the picture: plots that can be pressed and dragged on, and cells that light their dots.

function overlayOf(layout, page, picture, reader, words, models) {
  const SLOP = 6; // how far a finger goes sideways before it is dragging, and not starting to scroll
  const root = make("div");
  const dimming = make("style", {}, root);
  const percent = (length, whole) => `${(100 * length) / whole}%`;

  function region(attributes, [x, y, width, height]) {
    const node = make("div", attributes, root);
    node.style.inset = `${percent(y, layout.height)} auto auto ${percent(x, layout.width)}`;
    node.style.width = percent(width, layout.width);
    node.style.height = percent(height, layout.height);
    return node;
  }

  function placeOf(event) {
    const box = picture.svg.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top].map((along) => (along * layout.width) / box.width);
  }

  // The frame of the sweep whose handle is nearest, and which model's handle that is.
  function nearest(index, [x, y], model) {
    const { way } = page.plots[index];
    let best = null;
    for (const frame of reader.sweep()) {
      const places = layout.grips[frame][index];
      for (let at = 0; at < places.length; at += 2) {
        if (way === "curve" && model !== undefined && at !== model) continue;
        const [across, down] = [way === "y" ? 0 : x - places[at], way === "x" ? 0 : y - places[at + 1]];
        const distance = Math.hypot(across, down);
        // Thresholds beyond an axis's end stand at that end, and are reached by going past it.
        const further = way !== "curve" && distance === best?.distance && across + down > 1;
        if (!best || distance < best.distance || further) best = { frame, model: at, distance };
      }
    }
    return best;
  }

  function plotOf({ panel, way, main, box }, index) {
    const node = region({ class: `plot ${way} ${main ? "main" : "minor"}`, "data-panel": panel }, box);
    let press = null;

    function follow(event) {
      const [x, y] = placeOf(event);
      const found = nearest(index, [x - press.offset[0], y - press.offset[1]], press.model);
      press.following = true;
      if (!found) return;
      press.model = found.model;
      node.classList.add("held");
      reader.explore(found.frame);
    }

    node.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      const grip = event.target.closest(".grip");
      const offset = grip ? placeOf(event).map((along, at) => along - grip.place[at]) : [0, 0];
      press = { id: event.pointerId, x: event.clientX, y: event.clientY, offset, grip, model: grip?.model };
      node.setPointerCapture(event.pointerId);
      if (grip) reader.pause();
      else if (event.pointerType === "mouse") follow(event);
    });
    node.addEventListener("pointermove", (event) => {
      if (press?.id !== event.pointerId) return;
      const [across, down] = [Math.abs(event.clientX - press.x), Math.abs(event.clientY - press.y)];
      const scrolls = event.pointerType !== "mouse" && (way === "x" || !press.grip);
      const hasMoved = scrolls ? across > Math.max(SLOP, down) : across + down > 1;
      if (press.following || hasMoved) follow(event);
    });
    // Or a quick drag would end in a fling, and Chromium would swallow the next tap.
    node.addEventListener("touchmove", (event) => {
      if (press?.following && event.cancelable) event.preventDefault();
    });
    for (const type of ["pointerup", "pointercancel"]) {
      node.addEventListener(type, (event) => {
        if (press?.id !== event.pointerId) return;
        if (type === "pointerup" && !press.following && !press.grip) follow(event);
        press = null;
        node.classList.remove("held");
      });
    }
    return node;
  }

  function gripIn(plot, index) {
    const grip = make("div", { class: "grip" }, plot);
    make("path", { d: "M3 11l6-4.5v9zM19 11l-6-4.5v9z" }, make("svg", { viewBox: "0 0 22 22", "aria-hidden": true }, grip));
    // One is enough for the keyboard, and only where the slider moves something else.
    if (index === 0 && plot.children.length === 1 && !reader.slidesThreshold) {
      const attributes = { tabindex: 0, role: "slider", "aria-label": words.threshold };
      for (const [key, value] of Object.entries(attributes)) grip.setAttribute(key, value);
    }
    return grip;
  }

  function cellOf({ box, dims }) {
    const node = region({ class: "cell", tabindex: 0, role: "img" }, box);
    const selector = dims.map((name) => `#picture [data-name="${name}"]`).join();
    const light = () => {
      root.querySelector(".lit")?.classList.remove("lit");
      node.classList.add("lit");
      dimming.textContent = `${selector}{fill-opacity:0.1;stroke-opacity:0.1}`;
    };
    const unlight = () => {
      if (node.classList.contains("lit")) dimming.textContent = "";
      node.classList.remove("lit");
    };
    node.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && light());
    node.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && unlight());
    node.addEventListener("focus", light);
    node.addEventListener("blur", unlight);
    return node;
  }

  const plots = page.plots.map(plotOf);
  const cells = page.cells.map(cellOf);

  function show(frame, threshold, position) {
    plots.forEach((plot, index) => {
      const places = layout.grips[frame][index];
      const [left, top] = page.plots[index].box;
      const count = places.length > 12 ? 1 : places.length / 2; // a crowd of handles would bury the plot
      plot.hidden = !count;
      while (plot.children.length < count) gripIn(plot, index);
      [...plot.children].forEach((grip, at) => {
        grip.hidden = at >= count;
        if (grip.hidden) return;
        [grip.model, grip.place] = [2 * at, places.slice(2 * at, 2 * at + 2)];
        grip.style.translate = `calc(${grip.place[0] - left}px * var(--scale)) calc(${grip.place[1] - top}px * var(--scale))`;
        if (!grip.hasAttribute("role")) return;
        grip.setAttribute("aria-valuenow", Math.round(100 * position));
        grip.setAttribute("aria-valuetext", threshold);
      });
    });
    cells.forEach((cell, index) => {
      const { count: name, model, cell: kind } = page.cells[index];
      const count = picture.svg.querySelector(`[data-name="${name}"]`)?.textContent;
      cell.setAttribute("aria-label", [models[model], words[kind], count].filter(Boolean).join(", "));
    });
  }

  return { root, show };
}

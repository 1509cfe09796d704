// Where the reader is, and the controls that move them: on the scene's path, or off it on a sweep of thresholds.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

// Writing the same text again would have a screen reader repeat it.
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function start({ frames, path, moving, durations, sweeps, exits, labels, dataMoves, opening, loop, words, models, layouts }) {
  const last = path.length - 1;
  const stops = Object.entries(labels).map(([step, label]) => ({ step: Number(step), label }));
  const isStory = stops.length > 0 && last > 0;
  const isSweep = last > 0 && !isStory && !dataMoves;
  const rests = [...new Set(exits.map(([rest]) => rest))];
  const hasSweeps = sweeps.some((each) => each.length);
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const slider = byId("slider");
  const clamp = (value, most) => Math.min(Math.max(value, 0), most);

  let step = opening; // on the path, or where it was left
  let explored = null; // the frame shown while off the path
  let chosen = null; // the threshold that the reader set, which holds as the slider moves the data
  let goal = null; // while playing: the step at which to wait, or Infinity
  let timer = null;
  let inView = false;
  let view = null;
  let isUntouched = true; // it is playing by itself, and the reader has done nothing yet

  const current = () => explored ?? path[step];
  const sweep = () => sweeps[exits[step][1]] ?? [];
  const thresholdOf = (frame) => thresholdIn(frames[frame].address ?? "");
  const state = () => rests.indexOf(exits[step][0]);

  function slideData(to) {
    pause();
    step = rests[clamp(to, rests.length - 1)];
    explored = chosen === null || !sweep().length ? null : sweep()[placeIn(sweep(), chosen)];
    draw();
  }

  function slide(to) {
    if (dataMoves) slideData(to);
    else if (sweep().length) explore(sweep()[to]);
    else draw();
  }

  // Where in a list of frames a threshold is, or comes nearest.
  function placeIn(list, threshold = thresholdOf(current())) {
    const thresholds = list.map(thresholdOf);
    const wanted = Math.min(Math.max(threshold, Math.min(...thresholds)), Math.max(...thresholds));
    const gaps = thresholds.map((each) => (each === wanted ? 0 : Math.abs(each - wanted)));
    return gaps.indexOf(Math.min(...gaps));
  }

  function draw() {
    const frame = frames[current()];
    const focused = document.activeElement;
    drawPicture(frame);
    // Nothing is ever `disabled`, which would take the focus from it.
    slider.setAttribute("aria-disabled", !dataMoves && !sweep().length);
    slider.max = Math.max(1, (dataMoves ? rests : sweep()).length - 1);
    slider.value = dataMoves ? state() : Math.max(0, placeIn(sweep()));
    slider.style.setProperty("--filled", `${(100 * slider.value) / slider.max}%`);
    slider.setAttribute("aria-valuetext", frame.value);
    write(byId("value").firstChild, frame.value);
    write(byId("caption").firstChild, frame.caption);
    write(byId("status"), `${frame.numbers} ${frame.caption}`);
    drawToggle();
    const near = stops.find((stop) => stop.step >= step);
    stops.forEach((stop) => {
      stop.button.classList.toggle("near", stop === near);
      stop.button.setAttribute("aria-current", stop.step === step && explored === null);
      stop.button.classList.toggle("left", explored === null ? stop.step === goal : stop.step === step);
    });
    byId("previous").setAttribute("aria-disabled", step <= stops[0]?.step && explored === null);
    byId("next").setAttribute("aria-disabled", step === last && explored === null);
    passOnTheFocus(focused, focused.closest("#stops") ? near.button : byId("toggle"));
    remember();
  }

  // What had the focus may have gone with its page or its stop.
  function passOnTheFocus(focused, heir) {
    if (focused === document.body || !document.hasFocus()) return;
    if (!focused.getClientRects().length) heir.focus({ preventScroll: true });
  }

  function remember() {
    if (isUntouched) return;
    const at = explored === null ? {} : { at: frames[explored].address };
    writeAddress(goal === null ? { step, ...at } : null);
  }

  // The bar stops only at the thresholds that were counted, so a link to another opens the nearest.
  function reopen({ step: target, at }) {
    isUntouched = false;
    seek(Number.isNaN(target) ? opening : target);
    if (!Number.isNaN(at) && sweep().length) explore(sweep()[placeIn(sweep(), at)]);
  }

  function drawPicture(frame) {
    const { layout, picture, overlays } = view;
    const move = explored === null && moving[step];
    if (move) {
      picture.showMove(...move);
      byId("overlay").replaceChildren();
      return;
    }
    picture.show(current());
    const reader = { sweep, explore, pause: rest, slidesThreshold: !dataMoves };
    overlays[frame.page] ??= overlayOf(layout, layout.pages[frame.page], picture, reader, words, models);
    const overlay = overlays[frame.page];
    if (!overlay.root.isConnected) byId("overlay").replaceChildren(overlay.root);
    overlay.show(current(), frame.threshold, placeIn(sweep()) / (sweep().length - 1));
  }

  function drawToggle() {
    const action = toggleAction();
    byId("toggle").className = action;
    byId("toggle").setAttribute("aria-disabled", !last && explored === null);
    for (const key of ["aria-label", "title"]) byId("toggle").setAttribute(key, words[action]);
  }

  function run(due = performance.now(), wait = durations[step]) {
    clearTimeout(timer);
    if (goal === null || !inView || document.hidden) return;
    if (step === goal || (step === last && !loop && !isSweep)) return pause();
    due = Math.max(due, performance.now() - 100) + wait;
    timer = setTimeout(() => {
      if (step === last && !loop) return seek(opening); // a sweep's end tells nothing, so it rests on its still
      step = step === last ? 0 : step + 1;
      // A slow device skips frames of a move, and still takes the move's time.
      while (step < Math.min(last, goal) && due + durations[step] < performance.now()) {
        due += durations[step];
        step += 1;
      }
      if (step === goal) pause();
      draw();
      run(due);
    }, due - performance.now());
  }

  function aim(target) {
    clearTimeout(timer);
    goal = target;
    drawToggle();
    byId("status").setAttribute("aria-live", goal === null ? "polite" : "off"); // ten announcements a second help nobody
  }

  const pause = () => aim(null);

  // Data that moves comes to rest on a value at which the bar can be dragged.
  function rest() {
    if (dataMoves && !isStory && explored === null) return seek(exits[step][0]);
    pause();
    remember();
  }

  function seek(target) {
    pause();
    [step, explored, chosen] = [clamp(target, last), null, null];
    draw();
  }

  function explore(frame) {
    pause();
    if (frame === explored) return;
    [step, explored, chosen] = [exits[step][0], frame, thresholdOf(frame)];
    draw();
  }

  function play() {
    const from = isSweep ? placeIn(path) : step;
    seek(from === last ? 0 : from);
    aim(Infinity);
    run();
  }

  // Plays the move, and then waits. A second press during the move finishes it.
  function next() {
    const target = stops.find((stop) => stop.step > step)?.step ?? last;
    if (isSweep) step = placeIn(path);
    if (calm.matches || target === goal || target === step) return seek(target);
    explored = chosen = null;
    aim(target);
    draw();
    run(performance.now(), 0);
  }

  function previous() {
    const hasLeftAStop = explored !== null && !isSweep;
    const earlier = stops.findLast((stop) => stop.step < step)?.step ?? 0;
    seek(hasLeftAStop ? step : earlier);
  }

  function nudge(by, threshold) {
    if (!threshold) slideData(state() + by);
    else if (sweep().length) explore(sweep()[clamp(placeIn(sweep()) + by, sweep().length - 1)]);
  }

  function toggleAction() {
    if ((dataMoves && chosen !== null) || !last) return "reset";
    return goal === null ? "play" : "pause";
  }

  function toggle() {
    const actions = { reset: () => seek(step), pause: rest, play };
    actions[toggleAction()]();
  }

  function toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
  }

  // In a talk, a clicker's keys must not go to whatever the mouse last pressed.
  function freeKeys() {
    if (document.fullscreenElement) document.activeElement.blur();
  }

  function actionFor({ key, target }) {
    const onGrip = target.classList.contains("grip");
    const onSlider = onGrip || target.matches("#slider, #transport");
    const by = (steps) => () => nudge(steps, onGrip || !dataMoves);
    const presenting = Boolean(document.fullscreenElement);
    // A clicker sends either arrows or Page Up and Page Down. With no stops, models come one by one, and the rest plays.
    const clicks = !isStory && dataMoves && rests.length === path.length ? [by(-1), by(1)] : [previous, next];
    const [back, forward] = (isStory || (presenting && last)) && !onSlider ? clicks : [by(-1), by(1)];
    const scrolls = !isStory && !presenting; // the keys that scroll a page are left to it
    return {
      ArrowLeft: back,
      ArrowRight: forward,
      ArrowDown: onSlider ? back : presenting && forward,
      ArrowUp: onSlider ? forward : presenting && back,
      Home: onSlider || !last ? by(-Infinity) : () => seek(0),
      End: onSlider || !last ? by(Infinity) : () => seek(last),
      PageUp: scrolls ? onSlider && by(10) : clicks[0],
      PageDown: scrolls ? onSlider && by(-10) : clicks[1],
      " ": target.tagName !== "BUTTON" && (presenting && isStory && goal === null ? next : toggle),
      f: toggleFullScreen,
      F: toggleFullScreen,
    }[key];
  }

  function noteTheReader() {
    isUntouched = false;
    remember();
  }

  function resize() {
    const layout = fit(layouts);
    if (layout !== view?.layout) {
      const picture = pictureOf(layout);
      byId("picture").replaceChildren(picture.svg);
      view = { layout, picture, overlays: [] };
    }
    draw();
  }

  for (const key of ["value", "caption"]) {
    const texts = [...new Set(frames.map((frame) => frame[key].replace(/\d/g, "0")))];
    texts.sort((a, b) => b.length - a.length);
    for (const text of texts.slice(0, 20)) make("span", { class: "room" }, byId(key)).textContent = text;
  }
  stops.forEach((stop, index) => {
    const label = `${index + 1}. ${stop.label}`;
    stop.button = make("button", { type: "button", "aria-label": label, title: stop.label }, byId("stops"));
    make("span", { class: "number", "data-of": stops.length }, stop.button).textContent = index + 1;
    make("span", { class: "label" }, stop.button).textContent = stop.label;
    stop.button.addEventListener("click", () => {
      const isTheNext = step === stops[index - 1]?.step && explored === null;
      if (isTheNext) next();
      else seek(stop.step);
    });
  });

  watchSlider(slider, { slide, hold: rest, redraw: draw });
  const leftToThePage = watchPageKeys();
  for (const type of ["click", "keydown", "input", "pointerup"]) {
    addEventListener(type, noteTheReader, { capture: true });
  }
  addEventListener("hashchange", () => {
    if (readAddress()) reopen(readAddress());
  });
  for (const [id, action] of Object.entries({ toggle, previous, next, full: toggleFullScreen })) {
    byId(id).addEventListener("click", action);
  }
  addEventListener("keydown", (event) => {
    if (!inView || !(hasSweeps || last) || leftToThePage(event) || event.altKey || event.ctrlKey || event.metaKey) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  document.addEventListener("fullscreenchange", () => {
    byId("full").setAttribute("aria-pressed", Boolean(document.fullscreenElement));
    if (document.fullscreenElement && goal === Infinity) seek(stops[0]?.step ?? 0); // a talk starts at its beginning
    freeKeys();
    resize();
  });
  addEventListener("click", (event) => {
    const isByPointer = event.detail > 0;
    if (isByPointer) freeKeys();
  });
  calm.addEventListener("change", pause);
  document.addEventListener("visibilitychange", () => run());
  new IntersectionObserver((entries) => {
    inView = entries.at(-1).isIntersecting;
    if (!inView) document.activeElement.blur(); // the keys go back to scrolling the page
    run();
  }).observe(byId("stage"));

  byId("controls").hidden = !hasSweeps && !last;
  byId("story").hidden = !isStory;
  byId("full").hidden = !document.fullscreenEnabled;
  document.querySelector("main").classList.add("ready");
  pause();
  resize();
  // A scroll bar that comes or goes changes the width without resizing the window.
  new ResizeObserver(() => requestAnimationFrame(resize)).observe(document.body);
  addEventListener("resize", resize);
  addEventListener("message", (event) => {
    if (event.source === parent && event.data === "prviz") resize();
  });
  document.fonts.ready.then(resize);
  if (readAddress()) reopen(readAddress());
  else if (last && !calm.matches) {
    step = 0;
    play();
  }
}

unpack(byId("figure").textContent).then(start);

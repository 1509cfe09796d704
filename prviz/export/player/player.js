(async () => {
  const element = (id) => document.getElementById(id);
  const film = JSON.parse(element("film").textContent);
  const { frames } = film;
  const last = frames.length - 1;

  const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const inflate = async (text) => {
    const stream = new Response(decode(text)).body.pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  };
  const [indices, steps, flips] = await Promise.all([film.first, film.steps, film.flips].map(inflate));
  const rgb = decode(film.palette);
  const rgba = Uint8Array.from({ length: 1024 }, (_, i) => (i % 4 === 3 ? 255 : rgb[(i >> 2) * 3 + (i % 4)]));
  const colours = new Uint32Array(rgba.buffer);

  const canvas = element("picture");
  const context = canvas.getContext("2d");
  const image = context.createImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  indices.forEach((index, position) => (pixels[position] = colours[index]));

  const slider = element("slider");
  const stopButtons = new Map();
  let current = 0;
  let timer = null;

  // Goes from frame - 1 to frame, or back again.
  function flip(frame) {
    for (let i = frames[frame - 1].end, position = 0; i < frames[frame].end; i++) {
      position += steps[i];
      pixels[position] = colours[(indices[position] ^= flips[i])];
    }
  }

  function describe(frame) {
    element("threshold").textContent = frame.threshold;
    element("numbers").textContent = frame.numbers;
    element("caption").textContent = frame.caption;
  }

  function show(target) {
    while (current < target) flip(++current);
    while (current > target) flip(current--);
    context.putImageData(image, 0, 0);
    slider.value = current;
    slider.setAttribute("aria-valuetext", frames[current].threshold);
    describe(frames[current]);
    stopButtons.forEach((button, frame) => button.setAttribute("aria-current", frame === current));
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    element("toggle").textContent = film.play;
    element("status").setAttribute("aria-live", "polite");
  }

  function play() {
    if (current === last) show(0);
    element("toggle").textContent = film.pause;
    element("status").setAttribute("aria-live", "off"); // ten announcements a second help nobody
    const wait = (due) => {
      if (current === last && !film.loop) return pause();
      due = Math.max(due, performance.now() - 100) + frames[current].ms;
      timer = setTimeout(() => {
        show(current === last ? 0 : current + 1);
        wait(due);
      }, due - performance.now());
    };
    wait(performance.now());
  }

  function seek(target) {
    pause();
    show(Math.min(Math.max(target, 0), last));
  }

  // Text that changes length must not move the slider or resize the picture.
  function reserveRoom() {
    const longest = (key) => frames.reduce((best, frame) => (frame[key].length > best.length ? frame[key] : best), "");
    const status = element("status");
    describe({ threshold: "", numbers: longest("numbers"), caption: "" });
    element("threshold").style.width = `${longest("threshold").length + 1}ch`;
    status.style.minHeight = "";
    status.style.minHeight = `${status.offsetHeight}px`;
    describe(frames[current]);
  }

  frames.forEach((frame, index) => {
    if (frame.stop === null) return;
    const button = element("stops").appendChild(document.createElement("button"));
    button.textContent = `${stopButtons.size + 1}. ${frame.stop || frame.threshold}`;
    button.addEventListener("click", () => seek(index));
    stopButtons.set(index, button);
  });

  const toggle = () => (timer === null ? play() : pause());
  slider.max = last;
  slider.addEventListener("input", () => seek(Number(slider.value)));
  slider.addEventListener("pointerdown", pause);
  element("toggle").addEventListener("click", toggle);
  addEventListener("resize", reserveRoom);
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !last) return;
    const stops = stopButtons.size ? [...stopButtons.keys()] : [0, last];
    const target = {
      ArrowLeft: current - 1,
      ArrowRight: current + 1,
      Home: 0,
      End: last,
      PageUp: stops.findLast((frame) => frame < current) ?? 0,
      PageDown: stops.find((frame) => frame > current) ?? last,
    }[event.key];
    if (target !== undefined) seek(target);
    else if (event.key === " " && event.target.tagName !== "BUTTON") toggle();
    else return;
    event.preventDefault();
  });

  element("poster").hidden = true;
  canvas.hidden = false;
  element("controls").hidden = !last;
  element("stops").hidden = !stopButtons.size;
  reserveRoom();
  seek(0);
  if (last && !matchMedia("(prefers-reduced-motion: reduce)").matches) play();
})();

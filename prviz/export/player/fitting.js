// Chooses the layout and its size for the window, and tells a page that embeds the player how tall it wants to be.

function fit(layouts) {
  const [READABLE, SCROLLED, MOST_ENLARGED] = [12, 13, 1.2];
  const LOW = 700;
  const MOST_PINNED = 0.6; // of the window's height
  const main = document.querySelector("main");
  const framed = parent !== window;
  const { clientWidth: width, clientHeight: room } = document.documentElement;

  // Dresses the page for a layout at a scale, and returns the height of what stands under the picture.
  function wear(layout, scale) {
    main.classList.toggle("captioned", !layout.captioned && byId("caption").textContent !== "");
    byId("stage").style.width = `${layout.width * scale}px`;
    byId("stage").style.setProperty("--scale", scale);
    byId("dock").style.maxWidth = `${Math.max(layout.width * scale, layout === layouts.at(-1) ? 375 : 720)}px`;
    // On a large screen the controls grow with the picture.
    document.documentElement.style.fontSize = `${16 * Math.max(1, 0.85 * scale)}px`;
    // The stops take the fullest form that fits beside the slider, in a low window; or else on a row of their own.
    const styles = ["", "terse", "terse counted"];
    const fitsARow = (style, id) => {
      byId("story").className = style;
      return byId(id).offsetHeight < 1.5 * byId("toggle").offsetHeight;
    };
    const beside = room < LOW ? styles.find((style) => fitsARow(style, "controls")) : undefined;
    byId("story").className = beside ?? styles.find((style) => fitsARow(style, "stops")) ?? styles.at(-1);
    return byId("dock").getBoundingClientRect().height;
  }

  const options = layouts.map((layout, index) => {
    const fills = document.fullscreenElement || (!index && layout.width > layout.height);
    const across = Math.min(width / layout.width, fills ? Infinity : MOST_ENLARGED);
    // Rather than have text too small to read, the narrowest layout scrolls sideways.
    const natural = layout === layouts.at(-1) ? Math.max(across, READABLE / layout.smallestText) : across;
    let dock = wear(layout, natural);
    const height = Math.ceil(layout.height * natural + dock);
    let whole = across;
    // A narrower picture has narrower controls, which may wrap and so leave it less room.
    for (let pass = 0; pass < 3 && layout.height * whole + dock > room + 1; pass++) {
      whole = Math.max(0.05, (room - dock) / layout.height);
      dock = wear(layout, whole);
    }
    return { layout, natural, height, whole };
  });
  const text = (option, scale) => option.layout.smallestText * option[scale];
  const readable = (scale, among = options) => among.find((option) => text(option, scale) >= READABLE - 1e-6);
  const largest = (scale) => options.reduce((best, option) => (text(option, scale) > text(best, scale) ? option : best));

  // If no layout can be read whole, the page scrolls under its controls. A slide cannot, and has a scale of its own.
  const whole = readable("whole") ?? (window.name === "slide" ? largest("whole") : null);
  // A small layout opens with the bar and the counts.
  const { layout, natural } = whole ?? readable("natural", options.slice(1));
  const dock = wear(layout, whole ? whole.whole : Math.min(natural, SCROLLED / layout.smallestText));
  main.classList.toggle("whole", Boolean(whole));
  main.classList.toggle("pinned", !whole && dock < MOST_PINNED * room);
  const prvizHeight = readable("natural").height + innerHeight - room; // with any scroll bar along the bottom
  if (framed && width && !document.fullscreenElement) parent.postMessage({ prvizHeight }, "*");
  return layout;
}

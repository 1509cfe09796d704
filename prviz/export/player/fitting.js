// Chooses the layout and its size for the window, and tells a page that embeds the player how tall it wants to be.

function fit(layouts) {
  const [READABLE, MOST_ENLARGED] = [12, 1.2];
  const main = document.querySelector("main");
  const framed = parent !== window;
  const { clientWidth: width, clientHeight: room } = document.documentElement;

  // Dresses the page for a layout at a scale, and returns the height of what stands under the picture.
  function wear(layout, scale) {
    main.classList.toggle("captioned", !layout.captioned && byId("caption").textContent !== "");
    byId("stage").style.width = `${layout.width * scale}px`;
    byId("stage").style.setProperty("--scale", scale);
    byId("dock").style.maxWidth = `${Math.max(layout.width * scale, layout === layouts[0] ? 720 : 375)}px`;
    // On a large screen the controls grow with the picture.
    document.documentElement.style.fontSize = `${16 * Math.max(1, 0.85 * scale)}px`;
    for (const style of ["", "terse", "terse counted"]) {
      byId("story").className = style;
      if (byId("stops").offsetHeight <= byId("previous").offsetHeight + 1) break;
    }
    return byId("dock").getBoundingClientRect().height;
  }

  const options = layouts.map((layout, index) => {
    const fills = document.fullscreenElement || (!index && layout.width > layout.height);
    const natural = Math.min(width / layout.width, fills ? Infinity : MOST_ENLARGED);
    let dock = wear(layout, natural);
    const height = Math.ceil(layout.height * natural + dock);
    let whole = natural;
    // A narrower picture has narrower controls, which may wrap and so leave it less room.
    for (let pass = 0; pass < 3 && layout.height * whole + dock > room + 1; pass++) {
      whole = Math.max(0.05, (room - dock) / layout.height);
      dock = wear(layout, whole);
    }
    return { layout, natural, height, whole };
  });
  const text = (option, scale) => option.layout.smallestText * option[scale];
  const readable = (scale) => options.find((option) => text(option, scale) >= READABLE);
  const largest = (scale) => options.reduce((best, option) => (text(option, scale) > text(best, scale) ? option : best));
  const byWidth = readable("natural") ?? largest("natural");

  // A window of its own may scroll, and so may a phone's screen. Else the whole shows, however small that makes it.
  const scrolls = document.fullscreenElement ? room > width : !framed;
  const whole = readable("whole") ?? (scrolls ? null : largest("whole"));
  const { layout } = whole ?? byWidth;
  main.classList.toggle("whole", Boolean(whole));
  wear(layout, whole ? whole.whole : byWidth.natural);
  if (framed && width && !document.fullscreenElement) parent.postMessage({ prvizHeight: byWidth.height }, "*");
  return layout;
}

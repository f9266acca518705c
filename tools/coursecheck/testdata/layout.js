// Unfolds the page, and says what is wrong with its layout.
(() => {
  const faults = [];
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  // The contrast ratio of WCAG 2.
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((c) => c / 255).map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const paper = luminance(getComputedStyle(document.body).backgroundColor);
  const contrast = (colour) => (Math.max(luminance(colour), paper) + 0.05) / (Math.min(luminance(colour), paper) + 0.05);

  const printing = matchMedia("print").matches;
  for (const fold of all("details")) {
    fold.open = !printing;
    if (!fold.lastElementChild.checkVisibility()) faults.push(`hidden: ${fold.firstElementChild.textContent}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push(`the page is ${document.documentElement.scrollWidth} px wide`);
  if (box(document.querySelector("h1")).bottom > 200) faults.push("the verdict is not at the top");
  // A lesson's own results can have any number of columns. On a screen they scroll, and a shadow shows that they do.
  for (const table of all(printing ? "table" : "table:not(.result > table)")) {
    const overflow = Math.max(table.scrollWidth - table.clientWidth, box(table).right - box(table.parentElement).right);
    if (overflow > 1) faults.push(`a table is cut off by ${Math.round(overflow)} px: ${table.innerText.replace(/\s+/g, " ").slice(0, 80)}`);
  }
  if (all("script, [src], [href]:not([href^='#'], a[href^='feedback/'])").length) faults.push("the page is not self-contained");
  for (const link of all("a[href^='#']")) {
    if (!document.getElementById(decodeURIComponent(link.hash.slice(1)))) faults.push(`${link.hash} leads nowhere`);
  }

  for (const chart of all(".chart")) {
    const fault = (text) => faults.push(`${chart.querySelector("figcaption").textContent}: ${text}`);
    const marks = all(".plane .stroke, .plane .dot, .plane .block, .rows .block, .cell", chart);
    if (!marks.some((mark) => box(mark).width > 2 && box(mark).height > 2)) fault("nothing is drawn");
    for (const series of all(".series", chart)) {
      if (contrast(getComputedStyle(series).color) < 3) fault("a series is too faint");
    }

    const plane = chart.querySelector(".plane > svg");
    if (!plane) continue;
    const area = box(plane), dot = 5;
    if (overlap(box(chart.querySelector(".legend")), area)) fault("the legend hides data");
    if (marks.map(box).some((b) => b.top < area.top - dot || b.bottom > area.bottom + dot || b.left < area.left - dot || b.right > area.right + dot)) {
      fault("a mark leaves the axes");
    }
    if (all(".beside", plane).length < 2 || all(".below", plane).length < 2) fault("an axis has under two ticks");
    const labels = all("text", plane);
    for (const [i, label] of labels.entries()) {
      const b = box(label);
      if (b.height < 10 || contrast(getComputedStyle(label).fill) < 4.5) fault(`${label.textContent} is not legible`);
      if (b.left < 0 || b.right > innerWidth) fault(`${label.textContent} leaves the page`);
      if (labels.slice(0, i).some((other) => overlap(b, box(other)))) fault(`${label.textContent} touches another label`);
    }
  }
  return { faults, charts: all(".chart").length, dark: paper < 0.5 };
})();

// Whether a person can read something: it is not transparent, clipped, covered, off the page or the colour of its ground.

// What is obscured is there, but behind a dialog or below the fold of a tall box. It proves neither presence nor absence.
const [UNSEEN, OBSCURED, READABLE] = [0, 1, 2];
const LEAST_OPACITY = 0.1;
// As a ratio of luminances. Black on white is 21, and the palest grey that pages use for hints is about 1.5.
const LEAST_CONTRAST = 1.2;
const SMALLEST_FONT = 4;
const TALL_BOX = 100;
const PICTURES = "img, svg, canvas, video, picture, object, embed";
const FIELD_TAGS = "input, select, textarea";

const styleOf = (element) => getComputedStyle(element);
const parentOf = (node) => (node.nodeType === TEXT_NODE ? (node.assignedSlot ?? node.parentElement ?? node.parentNode?.host) : drawnParent(node));

// Not `children`, which a form's field of that name would replace.
const elementsIn = (holder) => drawnChildren(holder).filter((node) => node.nodeType === ELEMENT_NODE);

function* lineage(element, most = Infinity) {
  for (let node = element; node && most-- > 0; node = drawnParent(node)) yield node;
}
function nearest(element, test, most) {
  for (const node of lineage(element, most)) if (typeof test === "string" ? node.matches(test) : test(node)) return node;
  return null;
}

const colours = new Map();
// Red, green and blue from 0 to 255, and alpha from 0 to 1, however the style spells the colour.
function colourOf(spelled) {
  if (/^rgba?\(/.test(spelled)) return [...spelled.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
  if (!colours.has(spelled)) {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.fillStyle = spelled;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
    colours.set(spelled, [red, green, blue, alpha / 255]);
  }
  return colours.get(spelled);
}
const laidOver = (top, under) => [0, 1, 2].map((part) => top[part] * top[3] + under[part] * (1 - top[3]));
function luminance(colour) {
  const [red, green, blue] = colour.map((part) => (part / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const intersects = (a, b) => a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom;
const isPainted = (style) => style.backgroundImage !== "none" || colourOf(style.backgroundColor)[3] > 0.1;

// A picture or a positioned box may lie between the text and the ground that its ancestors give it.
function hasBackdrop(holders, box) {
  return holders.some((holder) => {
    const pseudos = ["::before", "::after"].map((part) => getComputedStyle(holder, part));
    if (pseudos.some((style) => style.content !== "none" && isPainted(style))) return true;
    const beside = elementsIn(holder).filter((child) => !holders.includes(child));
    return beside.some((child) => [child, ...[...child.querySelectorAll("*")].slice(0, 20)].some(
      (one) => intersects(one.getBoundingClientRect(), box) && (one.matches(PICTURES) || one.ownerSVGElement || isPainted(styleOf(one))),
    ));
  });
}

function standsOut(element, box, opacity) {
  const style = styleOf(element);
  const paint = element.ownerSVGElement ? style.fill : style.webkitTextFillColor;
  if (/^(url|none)/.test(paint) || parseFloat(style.webkitTextStrokeWidth) > 0) return true;
  const ink = colourOf(paint);
  const holders = [];
  const layers = [];
  for (const holder of lineage(element)) {
    const { backgroundImage, backgroundColor, backgroundClip } = styleOf(holder);
    if (backgroundClip.includes("text")) return true;
    if (backgroundImage !== "none") return ink[3] >= LEAST_OPACITY;
    holders.push(holder);
    layers.unshift(colourOf(backgroundColor));
    if (layers[0][3] > 0.99) break;
  }
  if (ink[3] < LEAST_OPACITY) return false;
  const scheme = styleOf(document.documentElement).colorScheme;
  const isDark = scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  const ground = layers.reduce((under, layer) => laidOver(layer, under), isDark ? [18, 18, 18] : [255, 255, 255]);
  const [dark, light] = [laidOver([...ink.slice(0, 3), ink[3] * opacity], ground), ground].map(luminance).sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05) >= LEAST_CONTRAST || style.textShadow !== "none" || hasBackdrop(holders, box);
}

// The box that `clip` or `clip-path` leaves of an element, if either can be worked out.
function clipOf(element, style) {
  const isCut = style.clip !== "auto" && (style.position === "absolute" || style.position === "fixed");
  if (!isCut && style.clipPath === "none") return null;
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const [, shape, inside] = (isCut ? style.clip : style.clipPath).match(/^(\w+)\(([^()]*)\)/) ?? [];
  const parts = inside?.split(/ round | at /)[0].match(/-?[\d.]+(px|%)?|auto/g) ?? [];
  const length = (part, whole) => (part.endsWith("%") ? (parseFloat(part) * whole) / 100 : parseFloat(part));
  if (!parts.length) return null;
  if (shape === "rect") {
    const [above, end, below, start] = parts.map((part, side) => (part === "auto" ? [0, width, height, 0][side] : parseFloat(part)));
    return { left: left + start, top: top + above, right: left + end, bottom: top + below };
  }
  if (shape === "inset") {
    const [above, end = above, below = above, start = end] = parts;
    return { left: left + length(start, width), top: top + length(above, height), right: right - length(end, width), bottom: bottom - length(below, height) };
  }
  if (shape === "polygon") {
    const [xs, ys] = [width, height].map((whole, axis) => parts.filter((_, place) => place % 2 === axis).map((part) => length(part, whole)));
    return { left: left + Math.min(...xs), top: top + Math.min(...ys), right: left + Math.max(...xs), bottom: top + Math.max(...ys) };
  }
  return parts.some((part) => parseFloat(part) === 0) ? { left, top, right: left, bottom: top } : null;
}

const AXES = [
  { start: "left", end: "right", overflow: "overflowX", scroll: "scrollLeft" },
  { start: "top", end: "bottom", overflow: "overflowY", scroll: "scrollTop" },
];
const holdsFixed = (style) => style.transform !== "none" || style.filter !== "none" || /paint|layout|strict|content/.test(style.contain);

// What lies on top of the box and is opaque.
function coverOf(element, box, isText) {
  const y = (box.top + box.bottom) / 2;
  const covers = [0.25, 0.5, 0.75].map((share) => {
    const x = box.left + share * (box.right - box.left);
    const stack = element.getRootNode().elementsFromPoint(x, y);
    const own = isText ? stack.indexOf(element) : stack.findIndex((one) => isDrawnIn(one, element));
    // What ignores the pointer is in no stack, and neither is anything behind a modal dialog.
    const above = own < 0 ? stack.filter((one) => one.matches("dialog:modal") && intersects(one.getBoundingClientRect(), { left: x, right: x, top: y, bottom: y })) : stack.slice(0, own);
    return above.find((one) => {
      const isFaded = nearest(one, (node) => styleOf(node).opacity < 0.9);
      return !isDrawnIn(element, one) && !isFaded && (one.matches("img, video") || colourOf(styleOf(one).backgroundColor)[3] >= 0.9);
    });
  });
  return covers.filter(Boolean).length > 1 ? covers[1] : null;
}

function sightUnderCover(element, box, isText, isFixed) {
  const isInView = intersects(box, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  const cover = isInView && coverOf(element, box, isText);
  if (!cover) return READABLE;
  const layer = nearest(cover, (node) => /fixed|sticky/.test(styleOf(node).position));
  if (!layer || isDrawnIn(element, layer)) return nearest(cover, "dialog, [role=dialog], [role=menu], [role=listbox], [role=tooltip]") ? OBSCURED : UNSEEN;
  // Text slides out from under a bar when the page is scrolled.
  const { width, height } = layer.getBoundingClientRect();
  const scrolls = nearest(element, (node) => node.scrollHeight > node.clientHeight + 20 && (node === document.scrollingElement || /auto|scroll/.test(styleOf(node).overflowY)));
  return !isFixed && scrolls && (height < 0.5 * innerHeight || width < 0.2 * innerWidth) ? READABLE : OBSCURED;
}

// What is fading out can still be read, but the page has already put it away.
const LONGEST_FADE_MS = 1000;
const isFadingOut = (element) =>
  document.getAnimations().some(({ playState, effect }) => {
    if (playState !== "running" || !effect?.target || effect.pseudoElement || !(effect.getComputedTiming().endTime <= LONGEST_FADE_MS)) return false;
    const opacities = effect.getKeyframes().flatMap(({ opacity }) => opacity ?? []);
    return opacities.at(-1) < LEAST_OPACITY && !(opacities[0] < LEAST_OPACITY && opacities.length > 1) && isDrawnIn(element, effect.target);
  });

// How well a person can see `rect`, which is drawn in `element`. Text must also stand out from its ground.
function sightOf(element, rect, isText) {
  const box = { left: rect.left, top: rect.top, right: rect.right, bottom: rect.bottom };
  const drawn = nearest(element, (node) => styleOf(node).display !== "contents");
  if (!rect.width || !rect.height || !drawn?.checkVisibility() || styleOf(element).visibility !== "visible") return UNSEEN;
  if (isText && (parseFloat(styleOf(element).fontSize) < SMALLEST_FONT || rect.height < SMALLEST_FONT)) return UNSEEN;
  const least = { left: Math.min(rect.width, 3), top: Math.min(0.4 * rect.height, 8) };
  const cut = (limit, { start, end }) => {
    [box[start], box[end]] = [Math.max(box[start], limit[start]), Math.min(box[end], limit[end])];
    return box[end] - box[start] >= least[start];
  };
  let [opacity, placing, isScrolledAway, isMovedAside] = [1, "", false, false];
  for (const node of lineage(drawn)) {
    const style = styleOf(node);
    opacity *= style.opacity * (style.filter.match(/opacity\(([\d.]+)\)/)?.[1] ?? 1);
    if (opacity < LEAST_OPACITY || (isText && style.filter.match(/blur\(([\d.]+)px/)?.[1] >= 4)) return UNSEEN;
    const clip = clipOf(node, style);
    if (clip && !AXES.every((axis) => cut(clip, axis))) return UNSEEN;
    // A positioned box is not clipped by what stands between it and the ancestor that it is placed in.
    const escapes = placing && !holdsFixed(style) && (placing === "fixed" || style.position === "static");
    if (escapes || node === document.documentElement || node === document.body) continue;
    const frame = node.getBoundingClientRect();
    for (const axis of /^(inline|contents)$/.test(style.display) ? [] : AXES) {
      const overflow = style[axis.overflow];
      const before = { ...box };
      if (overflow === "visible" || cut(frame, axis)) continue;
      const size = frame[axis.end] - frame[axis.start];
      const scrolls = /auto|scroll/.test(overflow) || (wheeled.has(node) && axis.start === "top");
      if (!scrolls || size < 8) return axis.start === "top" && size >= TALL_BOX && node !== drawn ? OBSCURED : UNSEEN;
      if (before[axis.end] + node[axis.scroll] <= frame[axis.start] && style.direction !== "rtl" && !style.flexDirection.endsWith("reverse")) return UNSEEN;
      [box[axis.start], box[axis.end], isScrolledAway] = [frame[axis.start], frame[axis.end], true];
    }
    placing = /absolute|fixed/.test(style.position) ? style.position : "";
    isMovedAside ||= (placing || style.transform !== "none") && frame.left >= Math.max(innerWidth, document.body?.getBoundingClientRect().right ?? 0);
    if (node.matches(":modal, :popover-open")) break;
  }
  const root = document.documentElement;
  const leftmost = styleOf(root).direction === "rtl" ? innerWidth - root.scrollWidth : 0;
  const isOffPage = placing === "fixed"
    ? !intersects(box, { left: 0, top: 0, right: innerWidth, bottom: innerHeight })
    : box.right + scrollX <= leftmost || box.bottom + scrollY <= 0 || (isMovedAside && !isScrolledAway);
  if (isOffPage || (isText && !standsOut(element, rect, opacity))) return UNSEEN;
  if (isFadingOut(element)) return OBSCURED;
  return isScrolledAway ? READABLE : sightUnderCover(drawn, box, isText, placing === "fixed");
}

// Of a part of a text node. Words that run over several lines count by their best line.
function sightOfText(node, start = 0, end = node.length) {
  const range = document.createRange();
  range.setStart(node, start);
  range.setEnd(node, end);
  let best = UNSEEN;
  for (const rect of range.getClientRects()) if ((best = Math.max(best, sightOf(parentOf(node), rect, true))) === READABLE) break;
  return best;
}

const sightOfBox = (element) => sightOf(element, element.getBoundingClientRect(), false);

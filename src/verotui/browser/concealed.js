// Words that are drawn where the page's markup does not have them. A screenshot must cover a secret there too.

const MOST_KEPT_OF_CANVAS = 4000;
const canvasWords = new WeakMap();
for (const name of ["fillText", "strokeText"])
  afterEach(CanvasRenderingContext2D.prototype, name, ({ canvas }, [words]) => canvasWords.set(canvas, `${canvasWords.get(canvas) ?? ""}${words}`.slice(-MOST_KEPT_OF_CANVAS)));

const concealedIn = (element) => ({ root: closedRoots.get(element), words: canvasWords.get(element) });

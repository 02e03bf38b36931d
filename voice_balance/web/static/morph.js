// Makes one element like another with the least change, so that focus and a screen reader keep their place.

/** `data-keep` lists the attributes that belong to the viewer, such as whether a section is open. */
export function copyAttributes(element, model) {
  const kept = model.dataset.keep?.split(" ") ?? [];
  for (const name of new Set([...element.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (kept.includes(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/** An element with `data-own` is filled by a script, and is left as it is. */
export function morph(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return;
  }
  if ("own" in model.dataset) return;
  copyAttributes(node, model);
  const unused = [...node.childNodes];
  for (const wanted of [...model.childNodes]) {
    // Only an element with an id is sought further on: anything else would match a stranger.
    const index = (wanted.id ? unused : unused.slice(0, 1)).findIndex((old) => isAlike(old, wanted));
    if (index < 0) {
      node.insertBefore(wanted, unused[0] ?? null);
      continue;
    }
    for (const passed of unused.splice(0, index)) passed.remove();
    morph(unused.shift(), wanted);
  }
  for (const left of unused) left.remove();
}

function isAlike(node, model) {
  return node.nodeName === model.nodeName && node.id === model.id;
}

// Changes a page in place to match a newer one, so that focus, scrolling and half-typed text survive.

/**
 * Makes `old` like `fresh`, taking nodes from `fresh` where it has none to match.
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  const isChanged = !old.isEqualNode(fresh);
  if (isChanged) copyAttributes(old, fresh);
  const value = "value" in fresh ? fresh.value : null;
  if (isChanged || old.querySelector("[data-saved]")) morphChildren(old, fresh);
  // A control that asks a question shows the server's value, unless it is being typed in or dragged.
  const isInUse =
    old === document.activeElement && new URLSearchParams(location.search).has(old.getAttribute("name") ?? "");
  if (old.hasAttribute("data-saved") && "value" in old && old.value !== value && !isInUse) old.value = value;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    // The reader decides what is unfolded.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
}

/**
 * Children with an id are matched by it, and the rest by their order.
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  const ids = new Set([...fresh.children].map(idOf));
  /** @type {Map<string, ChildNode>} */
  const named = new Map();
  for (const child of [...old.children].filter(idOf)) {
    if (ids.has(idOf(child))) named.set(idOf(child), child);
    else child.remove();
  }
  let next = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const match = idOf(wanted) ? named.get(idOf(wanted)) : next && !idOf(next) ? next : undefined;
    if (match?.nodeName !== wanted.nodeName) {
      old.insertBefore(wanted, next);
      if (match && match === next) next = remove(match);
      continue;
    }
    // Moving a node would take its focus away, so what stands before it is dropped if it has no id.
    while (next && next !== match && !idOf(next)) next = remove(next);
    if (match === next) next = match.nextSibling;
    else old.insertBefore(match, next);
    if (match instanceof Element && wanted instanceof Element) morph(match, wanted);
    else if (match.nodeValue !== wanted.nodeValue) match.nodeValue = wanted.nodeValue;
  }
  while (next) next = remove(next);
}

/** @param {Node} node */
function idOf(node) {
  return (node instanceof Element && node.getAttribute("id")) || "";
}

/**
 * Removes `node`, and gives the one after it.
 * @param {ChildNode} node
 */
function remove(node) {
  const after = node.nextSibling;
  node.remove();
  return after;
}

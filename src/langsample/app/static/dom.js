// Building the page. Text only ever goes in as text nodes, never as markup.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

export function fillSelect(select, options, value) {
  select.replaceChildren(...options.map(([key, label]) => element("option", { value: key }, label)));
  select.value = value;
}

export function fillList(list, texts) {
  list.replaceChildren(...texts.map((text) => element("li", {}, text)));
}

export function warn(message) {
  $($("#editor").open ? "#editor-alert" : "#alert").textContent = message;
}

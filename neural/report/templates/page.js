for (const article of document.querySelectorAll("article")) {
  const maps = [...article.querySelectorAll(".map")];
  const show = () => {
    const chosen = article.querySelector("input:checked");
    maps.forEach((map, i) => (map.hidden = i !== Number(chosen.value)));
  };
  article.addEventListener("change", show);
  addEventListener("pageshow", show); // a browser may restore an earlier choice

  const marks = article.querySelectorAll("[data-var]");
  article.addEventListener("pointerover", ({ target }) => {
    let names = [target.closest("[data-var]")?.dataset.var];
    if (target.dataset.weight) {
      const map = target.closest(".map");
      const from = target.parentNode;
      const to = map.querySelectorAll(".row")[[...from.querySelectorAll("rect")].indexOf(target)];
      const name = ({ dataset: { label, gloss } }) => (gloss ? `${label} (${gloss})` : label);
      map.querySelector(".readout").textContent = `${name(from)} attends to ${name(to)} with ${target.dataset.weight}.`;
      names = [from, to].map((row) => row.querySelector("text").dataset.var);
    }
    for (const mark of marks) {
      mark.classList.toggle("lit", mark.dataset.var !== "" && names.includes(mark.dataset.var));
    }
  });
}

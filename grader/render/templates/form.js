function download(name, text) {
  const link = document.createElement("a");
  const mark = name.endsWith(".csv") && /[^\0-\x7f]/.test(text) ? "\ufeff" : "";
  link.href = URL.createObjectURL(new Blob([mark + text], {type: "application/octet-stream"}));
  link.download = name;
  link.click();
}
function activate() {
  const form = document.querySelector("form#paper"), student = document.querySelector("b#student").textContent;
  const dataset = form.getAttribute("data-dataset"), draft = `grade ${student} ${dataset}`;
  const inputs = [...document.querySelectorAll("#paper input")];
  const answers = () => {
    const found = new Map(inputs.map(input => [input.name, ""]));
    for (const input of inputs) if (input.type === "text" || input.checked) found.set(input.name, input.value.trim());
    return [...found];
  };
  try {  // a private window may have no storage, and the page works without it
    const earlier = new Map(JSON.parse(localStorage.getItem(draft)));
    for (const input of inputs) {
      if (input.type === "text") input.value = earlier.get(input.name) || "";
      else input.checked = earlier.get(input.name) === input.value;
    }
    form.oninput = () => localStorage.setItem(draft, JSON.stringify(answers()));
  } catch {}
  form.onsubmit = () => false;
  for (const button of document.querySelectorAll("[data-file]"))
    button.onclick = () => download(button.dataset.file, button.dataset.text.replaceAll("\n", "\r\n"));
  document.querySelector("button#save").onclick = () => {
    const given = answers(), blank = given.filter(([, text]) => !text).length;
    const fields = [["student", student], ["dataset", dataset], ...given];
    download("answers.yaml", fields.map(([name, text]) => `${name}: ${JSON.stringify(text)}\n`).join(""));
    document.querySelector("span#saved").textContent =
      `Saved answers.yaml among your downloads${blank ? `, with ${blank} left blank` : ""}. Now hand it in.`;
  };
}

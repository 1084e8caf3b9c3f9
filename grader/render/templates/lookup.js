async function lookUp(id) {
  if (!crypto.subtle || !window.DecompressionStream)
    throw new Error("Save this page and open the saved file, in an up-to-date browser.");
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(SALT + id.toUpperCase().toLowerCase()));
  const own = PAPERS[[...new Uint8Array(digest, 0, 8)].map(byte => byte.toString(16).padStart(2, "0")).join("")];
  if (!own) throw new Error("That id is not on the class list. Check it, with any leading zeros, or ask your instructor.");
  // Each paper continues the compressed stream of a sample paper, so only what differs takes space.
  const bytes = Uint8Array.from(atob(SAMPLE) + atob(own), character => character.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  return text.split("\0")[1];
}
document.querySelector("#who").onsubmit = async event => {
  event.preventDefault();
  const id = document.querySelector("#id").value.trim().normalize("NFKC");
  const own = document.querySelector("#own"), trouble = document.querySelector("#trouble");
  own.innerHTML = trouble.textContent = "";
  document.querySelector(".for").hidden = true;
  try {
    own.innerHTML = await lookUp(id);
    document.querySelector("b#student").textContent = id;
    document.querySelector(".for").hidden = false;
    activate();
  } catch (problem) {
    trouble.textContent = problem.message;
  }
};

// Asks for the table again and again, and is sent it only when it has changed.
"use strict";

const [shown, connection] = ["shown", "connection"].map((id) => document.getElementById(id));

async function follow() {
  const query = new URLSearchParams(location.search);
  query.set("seen", shown.dataset.mark);
  try {
    const response = await fetch(`/players/table?${query}`);
    if (response.status !== 204) ({ html: shown.innerHTML, mark: shown.dataset.mark } = await response.json());
    connection.textContent = "";
  } catch {
    connection.textContent = connection.dataset.offline;
  }
  setTimeout(follow, 600);
}

follow();

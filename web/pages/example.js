const figure = document.querySelector("#newest");
const winner = document.querySelector("#winner");

document.querySelector("#crash").addEventListener("click", async () => {
  winner.textContent = "";
  await figure.reset();
  await figure.seek("1s");
  await figure.act("crash 3");
  await figure.play();
});

figure.addEventListener("fle-leader-elected", ({ detail }) => {
  if (detail.time > 0) winner.textContent = `Server ${detail.leader} wins.`;
});

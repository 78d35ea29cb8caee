import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A network path to a local server that can go silent, as Wi-Fi does: nothing is closed, and nothing gets through. */
export async function startWifi(target: string) {
  const sockets = new Set<Socket>();
  let up = true;
  const keep = (socket: Socket) => sockets.add(socket.on("error", () => {}));
  const server = createServer((near) => {
    keep(near);
    if (!up) return;
    const far = connect(Number(new URL(target).port), "127.0.0.1");
    keep(far);
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    port: (server.address() as AddressInfo).port,
    lose(): void {
      up = false;
      for (const socket of sockets) socket.unpipe();
    },
    /** Old connections stay dead. */
    regain(): void {
      up = true;
    },
    stop(): void {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}

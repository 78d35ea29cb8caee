// Drives the Firefox and WebKit that are installed. Playwright drives only its own patched builds of those.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { expect } from "../fixtures/index.ts";
import { freePort } from "../fixtures/processes.mjs";
import { writeFiles } from "./commands.ts";

/** The WebDriver commands that the tests use: each one's name in Firefox's Marionette, and its route over HTTP. */
const routes = {
  Navigate: "POST /url",
  ExecuteScript: "POST /execute/sync",
  PerformActions: "POST /actions",
  TakeScreenshot: "GET /screenshot",
};

export type Send = <Result>(command: keyof typeof routes, parameters?: object) => Promise<Result>;
/** Starts a browser with its settings in `folder`, for as long as `use` runs. */
type Launcher = (folder: string, use: (send: Send) => Promise<void>) => Promise<void>;

async function whileRunning(child: ChildProcess, use: () => Promise<void>): Promise<void> {
  await once(child, "spawn").catch(() => {
    throw new Error(`This test needs ${child.spawnfile}; .ci/run lists the packages.`);
  });
  const exited = once(child, "exit");
  try {
    await use();
  } finally {
    child.kill();
    await exited;
  }
}

async function dial(port: number): Promise<Socket> {
  let socket!: Socket;
  await expect(async () => {
    socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
  }).toPass({ timeout: 120_000 });
  return socket;
}

/** Marionette sends each message as its length, a colon and JSON. */
async function* messages(socket: Socket): AsyncGenerator<[number, number, object | null, { value: never }]> {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    const start = unread.indexOf(":") + 1;
    const end = start + Number(unread.toString("ascii", 0, start - 1));
    if (start > 0 && unread.length >= end) {
      yield JSON.parse(unread.toString("utf8", start, end));
      unread = unread.subarray(end);
    }
  }
}

const firefox: Launcher = async (folder, use) => {
  const port = await freePort();
  await writeFiles(folder, { "user.js": `user_pref("marionette.port", ${port});` });
  const args = ["--headless", "--marionette", "--no-remote", "--profile", folder];
  await whileRunning(spawn(process.env.FIREFOX ?? "firefox-esr", args, { stdio: "ignore" }), async () => {
    const socket = await dial(port);
    const replies = messages(socket);
    const send = async (command: string, parameters = {}) => {
      const message = JSON.stringify([0, 1, command, parameters]);
      socket.write(`${Buffer.byteLength(message)}:${message}`);
      const [, , error, result] = (await replies.next()).value;
      if (error) throw new Error(JSON.stringify(error));
      return result?.value;
    };
    await replies.next(); // Its greeting.
    await send("WebDriver:NewSession");
    try {
      await use((command, parameters) => send(`WebDriver:${command}`, parameters));
    } finally {
      await send("Marionette:Quit");
      await replies.next(); // The connection ends once Firefox has finished with the profile.
    }
  });
};

const webkit: Launcher = async (folder, use) => {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24"]);
  await whileRunning(screen, async () => {
    const env = { ...process.env, HOME: folder, DISPLAY: `:${Number(await once(screen.stdout, "data"))}` };
    const port = await freePort();
    await whileRunning(spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" }), async () => {
      (await dial(port)).destroy();
      const request = async (route: string, session: string, parameters?: object) => {
        const [method, path = ""] = route.split(" ");
        const response = await fetch(`http://127.0.0.1:${port}/session${session}${path}`, {
          method,
          body: JSON.stringify(parameters),
        });
        const { value } = await response.json();
        if (!response.ok) throw new Error(JSON.stringify(value));
        return value;
      };
      const session = `/${(await request("POST", "", { capabilities: {} })).sessionId}`;
      try {
        await use((command, parameters) => request(routes[command], session, parameters));
      } finally {
        await request("DELETE", session);
      }
    });
  });
};

export const browsers = { Firefox: firefox, WebKit: webkit };

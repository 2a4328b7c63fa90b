// The server's calls and live events (docs/reference/http.md).
import {released} from "./press.js";

const RETRY_MS = 2000;
const SILENCE_MS = 8000; // the server sends a stream something every three seconds
const PATIENCE_MS = 60000;

// `code` is the server's name for the error, or "offline".
class Refusal extends Error {
  constructor({error, message}, status) {
    super(`${message[0].toUpperCase()}${message.slice(1)}${/[.?]$/.test(message) ? "" : "."}`);
    this.code = error;
    this.status = status;
  }
}

const offline = () => new Refusal({error: "offline", message: "the server cannot be reached; check your network"});

async function request(path, token, options) {
  const headers = token ? {Authorization: `Bearer ${token}`} : {};
  const response = await fetch(path, {headers, ...options}).catch(() => Promise.reject(offline()));
  if (response.ok) return response;
  throw await response.json().then((body) => new Refusal(body, response.status), offline);
}

// Each gives the result, or throws a Refusal.
export async function post(path, body, token = null) {
  const response = await request(path, token,
    {method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS)});
  return response.json().catch(() => Promise.reject(offline()));
}

export const call = (name, parameters = {}, token = null) => post(`/api/${name}`, parameters, token);

// Yields a stream's results. It only ever ends with a Refusal, which silence counts as too.
async function* results(path, token, stopped) {
  const silence = new AbortController();
  const soon = (promise) => {
    const timer = setTimeout(() => silence.abort(), SILENCE_MS);
    return promise.finally(() => clearTimeout(timer));
  };
  const response = await soon(request(path, token, {signal: AbortSignal.any([stopped, silence.signal])}));
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  for (let unread = ""; ;) {
    const {value, done} = await soon(reader.read()).catch(() => ({done: true}));
    if (done) throw offline();
    const events = (unread + decoder.decode(value, {stream: true})).split("\n\n");
    unread = events.pop();
    for (const event of events.filter((each) => !each.startsWith(":"))) {
      const data = JSON.parse(event.slice(event.indexOf("data: ") + "data: ".length));
      if (event.startsWith("event: refused")) throw new Refusal(data);
      yield data;
    }
  }
}

// Gives `onResult` the call's result now and whenever it changes; `parameters` are strings.
// `onTrouble` gets each Refusal. After "offline", "unavailable" or "not-found" it tries again, and
// otherwise it stops. Returns a function that stops it.
export function follow(name, parameters, token, onResult, onTrouble) {
  const stopper = new AbortController();
  const tell = (listener, news) => released().then(() => stopper.signal.aborted || listener(news));
  const listen = async () => {
    try {
      const path = `/events/${name}?${new URLSearchParams(parameters)}`;
      for await (const result of results(path, token, stopper.signal)) await tell(onResult, result);
    } catch (trouble) {
      if (stopper.signal.aborted) return;
      if (!(trouble instanceof Refusal)) throw trouble;
      await tell(onTrouble, trouble);
      if (["offline", "unavailable", "not-found"].includes(trouble.code)) setTimeout(listen, RETRY_MS * (0.5 + Math.random()));
    }
  };
  listen();
  return () => stopper.abort();
}

// Where a browser forbids storage, the tab's history stands in for it, as that outlasts a reload.
function historyStorage() {
  const items = {...history.state};
  const stamp = () => history.replaceState(items, "") ?? true;
  addEventListener("hashchange", stamp);
  return new Proxy(items, {
    set: (...change) => Reflect.set(...change) && stamp(),
    deleteProperty: (...change) => Reflect.deleteProperty(...change) && stamp(),
  });
}

function openStorage() {
  try {
    return localStorage ?? historyStorage();
  } catch {
    return historyStorage();
  }
}

const storage = openStorage();

// What this browser keeps between visits. Saving null forgets it.
export const recall = (key) => JSON.parse(storage[`sibyl.${key}`] ?? null);
export const keep = (key, value) => void (storage[`sibyl.${key}`] = JSON.stringify(value));
export const forget = (prefix) => Object.keys(storage).filter((key) => key.startsWith(`sibyl.${prefix}`)).forEach((key) => delete storage[key]);

// The token of a link that ends in #token=..., or else the one kept under `key`. It is taken out of
// the address at once, as that may be on a projector. Any site can send a browser to such a link, so
// its token replaces a kept one only if the server takes it for the call `name`.
export async function tokenFromLink(key, name) {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return recall(key);
  history.replaceState(history.state, "", location.pathname + location.search);
  if (!recall(key) || await call(name, {}, token).then(() => true, () => false)) keep(key, token);
  return token;
}

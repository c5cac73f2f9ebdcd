import { guest, limits } from "../model/start.js";

/**
 * @param {string} address
 * @param {BodyInit} [body] JSON.
 * @param {string} [method] With a body.
 * @throws {Error} With a message for the user.
 */
export async function call(address, body, method = "POST") {
  // The server would refuse it too, but a browser that is still sending hears only that the line went dead.
  if (body instanceof Blob && body.size > limits.file * 2 ** 20)
    throw new Error(`That is too large. The limit is ${limits.file} MB.`);
  const headers = {
    "Content-Type": "application/json",
    "Sinir-Refusals": "200",
    ...(guest && { "Sinir-Guest": guest }),
  };
  const options = body === undefined ? { headers } : { method, body, headers };
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response
    .json()
    .catch(() => ({ message: `The server answered with status ${response.status}.` }));
  const refused = response.ok ? answer.refusal : answer;
  if (refused) throw Object.assign(new Error(refused.message), { question: refused.question });
  return answer;
}

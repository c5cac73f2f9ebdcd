/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => unknown>} */
const ARRAY_TYPES = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  int16: Int16Array,
  int8: Int8Array,
  uint8: Uint8Array,
};

/**
 * A frame is JSON in which each array is a reference into one run of bytes.
 * @param {string} header
 * @param {ArrayBuffer | string} bytes A few come as Base64.
 * @returns {import("../model/types.js").Frame}
 */
export function unpack(header, bytes) {
  const arrays = typeof bytes === "string" ? Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0)).buffer : bytes;
  /** @type {(value: any) => any} A reviver would be called for every number of every list, which is far slower. */
  function resolved(value) {
    if (value?.$array) return new ARRAY_TYPES[value.$array](arrays, value.offset, value.length);
    if (typeof (Array.isArray(value) ? value[0] : value) !== "object" || value === null) return value;
    for (const key of Object.keys(value)) value[key] = resolved(value[key]);
    return value;
  }
  return resolved(JSON.parse(header));
}

// playground/src/run/parameters.js: what a run needs, from the kernels' signatures (docs/workbench.md, "reflect").

/** @import {Launch, Work} from "../state/work.js" */
/** @typedef {{kind: string, size: number, length?: number, of?: Shape, struct?: number, image?: string}} Shape */
/**
 * @typedef {{name: string, type: string, address_space: string, access: string, const: boolean, shape: Shape}}
 *   Parameter
 */
/** @typedef {{name: string, arguments: Parameter[], attributes: {reqd_work_group_size?: number[]}}} Kernel */
/** @typedef {{kernels: Kernel[], structs: {kind: string, members: {size: number, shape: Shape}[]}[]}} Reflection */

/**
 * @typedef {object} Field The parameters of one name, which share a value.
 * @property {string} name
 * @property {string} type
 * @property {string} value what the user typed, or else the first suggestion
 * @property {string[]} suggestions
 * @property {boolean} takesFile
 */

export const SAMPLE_PICTURE = "sample.png";

const LENGTH = 16;
const MOST_NUMBERS = 256;

/**
 * How many numbers `clef run` wants for one value of this shape.
 * @param {Shape} shape @param {Reflection} reflection @returns {number}
 */
function countNumbers({kind, length = 1, of, struct}, reflection) {
  if (kind === "complex") return 2;
  if (of && (kind === "vector" || kind === "array")) return length * countNumbers(of, reflection);
  if (struct === undefined) return 1;
  const {members} = reflection.structs[struct];
  const counted = kind === "union" ? [...members].sort((a, b) => b.size - a.size).slice(0, 1) : members;
  return counted.reduce((sum, {shape}) => sum + countNumbers(shape, reflection), 0);
}

/** @param {Parameter} parameter @param {Parameter[]} all */
function imageSuggestions({shape: {image = ""}, access, name}, all) {
  const axes = Number(/\d/.exec(image)?.[0]) + (image.includes("array") ? 1 : 0);
  const blank = `image:${Array(axes).fill(LENGTH).join("x")}`;
  if (image !== "image2d") return [blank];
  const input = all.find(other => other.shape.image === image && other.access === "read_only" && other.name !== name);
  if (access === "read_only") return [`file:${SAMPLE_PICTURE}`, blank];
  return [...(input ? [`like:${input.name}`] : []), "image:128x128", "image:128x128:r:float"];
}

/** @param {Parameter} parameter @param {Reflection} reflection */
function bufferSuggestions({shape: {of}, name, const: isConst}, reflection) {
  const zeros = `zeros:${LENGTH}`;
  if (!of || of.struct !== undefined || of.kind === "bool") return [zeros];
  const count = LENGTH * countNumbers(of, reflection);
  const fits = (of.of ?? of).size > 1 || count <= 128;
  const range = fits ? [`range:0:${count}`] : [];
  return !isConst && /out|result|dst|dest|sum|total/i.test(name) ? [zeros, ...range] : [...range, zeros];
}

/** @param {Parameter} parameter @param {Parameter[]} all @param {Reflection} reflection */
function suggestionsFor(parameter, all, reflection) {
  const {shape} = parameter;
  switch (shape.kind) {
    case "pointer":
      return parameter.address_space === "local" ? [`local:${LENGTH}`] : bufferSuggestions(parameter, reflection);
    case "pipe":
      return [`pipe:${LENGTH}`];
    case "image":
      return imageSuggestions(parameter, all);
    case "sampler":
      return ["nearest,clamp_to_edge", "linear,repeat,normalized"];
    case "int":
    case "uint":
      return [`${LENGTH}`];
    case "struct":
    case "union":
      return [
        Array(Math.min(countNumbers(shape, reflection), MOST_NUMBERS))
          .fill(1)
          .join(","),
      ];
    default:
      return ["2"];
  }
}

/**
 * The launches of kernels that exist, or else one of the first kernel; and a field for each of their parameters.
 * @param {Work} work @param {Reflection} reflection
 */
export function planOf(work, reflection) {
  const kernels = new Map(reflection.kernels.map(kernel => [kernel.name, kernel]));
  /** @type {Launch[]} */
  const launches = work.launches.filter(({kernel}) => kernels.has(kernel));
  if (launches.length === 0 && kernels.size > 0) {
    launches.push({kernel: reflection.kernels[0].name, global: "", local: ""});
  }
  const all = launches.flatMap(({kernel}) => kernels.get(kernel)?.arguments ?? []);
  /** @type {Map<string, Field>} */
  const fields = new Map();
  for (const parameter of all) {
    const {name, type, shape} = parameter;
    if (fields.has(name) || shape.kind === "queue") continue;
    const suggestions = suggestionsFor(parameter, all, reflection);
    const value = (Object.hasOwn(work.values, name) && work.values[name].trim()) || suggestions[0];
    const takesFile = shape.kind === "image" || (shape.kind === "pointer" && parameter.address_space !== "local");
    fields.set(name, {name, type, value, suggestions, takesFile});
  }
  return {launches, fields: [...fields.values()]};
}


// Follows a pasted function. Each call is the number of its arguments, then each one's depth, text
// mark and value.
;(() => {
    const words = require("fs").readFileSync(0, "utf8").split(/\s+/).filter(Boolean).reverse();
    const next = () => Number(words.pop());
    const read = (depth, isText) => {
        const number = next();
        if (depth === 0) return isText ? String.fromCodePoint(number) : number;
        const items = Array.from({ length: number }, () => read(depth - 1, isText));
        return isText && depth === 1 ? items.join("") : items;
    };
    const show = (result) => (Array.isArray(result) ? result.map(show).join(" ") : String(result));
    console.log = console.error; // what the solution prints is no part of its answer
    const lines = [];
    try {
        while (words.length) {
            const given = Array.from({ length: next() }, () => read(next(), next()));
            lines.push(show({method}(...given)) + "\n");
        }
    } finally {
        process.stdout.write(lines.join(""));
    }
})();

async function renumber(client) {}
module.exports = { renumber };

const user = { username: "admin", permissions: "*" };

module.exports = {
  uiHost: "127.0.0.1",
  flowFile: "flows.json",
  credentialSecret: "only-for-recording",
  adminAuth: {
    type: "credentials",
    users: async (name) => (name === "admin" ? user : null),
    authenticate: async (name, password) => (name === "admin" && password === "green-house" ? user : null),
  },
  externalModules: { palette: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } },
};

// Only lists the pages. The package itself needs no configuration.
export default {
  base: "./",
  build: {
    rolldownOptions: {
      input: ["index.html", "react-flow/index.html", "x6/index.html", "logicflow/index.html"],
    },
    chunkSizeWarningLimit: 1000,
  },
};

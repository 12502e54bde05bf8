// Package disttest tests what `make dist` makes, and the examples in server/deploy, with the tools that operators
// use on them: dpkg, rpm, systemd-analyze, skopeo, umoci, Compose and Kubernetes.
//
// The tests run in network, mount and process namespaces of their own, and install into root folders of their own.
// So they use the real paths and ports, reach no network, and cannot touch a Glimwick that the machine has.
package disttest

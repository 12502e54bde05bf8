// Package clustertest is the tests of a whole cluster: three nodes behind nginx, on three NATS servers
// and PostgreSQL, all real. They have the build tag infra, and `make test-infra` runs them.
package clustertest

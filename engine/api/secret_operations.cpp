// Storing secrets, and giving them to boxes.
#include "api/binder.h"

namespace vitrine {

void bindSecretOperations(Binder &bind, Services &services)
{
    bind.now(operations::secrets,
             {"List secrets",
              "Lists the names of the person's secrets, never their values. You can give a box the grantable ones, "
              "with sandbox_start or sandbox_grant.",
              Description::Reads},
             [&](const Call &, const Empty &) { return services.vault.list(); });

    bind.later(operations::grant,
               {"Give a box secrets",
                "Commands that start from now on get each secret as an environment variable: use $NAME. Its value "
                "comes back as ****."},
               [&](const Call &call, const GrantRequest &request, const Done<GrantResult> &done) {
                   services.grants.grant(request, requesterOf(call).actor, done);
               });

    bind.later(operations::setSecret,
               {"Set a secret", "Stores or replaces a secret. A box keeps the old value until it is granted again.",
                Description::Destroys},
               [&](const Call &, const SetSecretRequest &request, const Done<SetSecretResult> &done) {
                   services.vault.set(request, done);
               });

    bind.later(operations::deleteSecret,
               {"Delete a secret", "Lists those that are left. A box that was given it keeps it until it stops.",
                Description::Destroys},
               [&](const Call &, const SecretRequest &request, const Done<SecretList> &done) {
                   services.vault.remove(request.name, [&services, done](const Result<void> &removed) {
                       TRY_ASYNC(done, removed);
                       done(services.vault.list());
                   });
               });
}

} // namespace vitrine
